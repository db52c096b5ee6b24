vennet_test(project vennet_project)
vennet_script_test(project_inputs test_inputs.py)
vennet_script_test(project_builds test_builds.py)
