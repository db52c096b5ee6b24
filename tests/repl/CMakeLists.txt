vennet_script_test(repl test_repl.py)
