tests = {
  'test-engines': {'threaded': true},
  'test-real-data': {},
}
