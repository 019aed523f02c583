tests = {
  'test-cpu': {},
  'test-deepen': {},
  'test-grid': {},
  'test-options': {},
}
