tests = {
  'test-abi': {},
  'test-cpu': {},
  'test-deepen': {},
  'test-grid': {},
  'test-options': {},
  'test-root': {},
}
