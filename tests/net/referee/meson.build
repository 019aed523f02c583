tests = {
  'test-referee': {},
}
