tests = {
  'test-xiangqi-checks': {'uses': xiangqi_engine},
  'test-xiangqi-endgames': {'uses': xiangqi_engine},
  'test-xiangqi-engine': {'uses': xiangqi_engine},
  'test-xiangqi-goals': {'uses': xiangqi_engine},
  'test-xiangqi': {},
  'test-xiangqi-formats': {'sources': files('../reading.c')},
  'test-xiangqi-protocol': {'sources': files('../transcript.c'), 'threaded': true},
}
