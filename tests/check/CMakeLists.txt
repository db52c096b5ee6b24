vennet_expect(check_static static)
vennet_expect(check_loose loose)
vennet_expect(check_abstract abstract)
