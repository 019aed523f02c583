tests = {
  'test-discovery': {},
}
