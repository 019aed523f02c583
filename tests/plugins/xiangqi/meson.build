tests = {
  'test-xiangqi-engine': {'uses': xiangqi_engine},
  'test-xiangqi': {},
}
