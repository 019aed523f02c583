tests = {
  'test-formats': {},
}
