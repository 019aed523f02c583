tests = {}
