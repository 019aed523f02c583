tests = {
  'test-transport': {},
}
