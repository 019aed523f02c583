tests = {
  'test-gomoku-engine': {'uses': gomoku_engine},
  'test-gomoku-play': {},
  'test-gomoku': {},
  'test-gomoku-study': {},
  'test-gomoku-formats': {'sources': files('../reading.c')},
  'test-gomoku-protocol': {'sources': files('../transcript.c'), 'threaded': true},
}
