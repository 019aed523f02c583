tests = {
  'test-go': {},
}
