tests = {
  'test-puzzles': {},
  'test-review': {'threaded': true},
  'test-solver': {'threaded': true},
}
