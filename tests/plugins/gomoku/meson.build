tests = {
  'test-gomoku-engine': {'uses': gomoku_engine},
  'test-gomoku-play': {'threaded': true},
  'test-gomoku': {},
}
