tests = {
  'test-bench': {},
  'test-engines': {'threaded': true},
  'test-real-data': {},
  'test-shipped': {},
  'test-verdicts': {},
}
