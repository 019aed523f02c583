tests = {
  'test-puzzles': {},
  'test-review': {'threaded': true},
}
