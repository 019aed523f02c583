tests = {
  'test-analysis': {},
  'test-inquiry': {},
  'test-review': {'threaded': true},
  'test-solver': {'threaded': true},
}
