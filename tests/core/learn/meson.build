tests = {
  'test-puzzles': {},
}
