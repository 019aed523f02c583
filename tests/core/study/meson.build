tests = {
  'test-analysis': {},
  'test-review': {'threaded': true},
  'test-solver': {'threaded': true},
}
