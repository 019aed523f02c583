tests = {
  'test-child': {'threaded': true},
  'test-engine-instance': {'threaded': true},
  'test-external-engine': {'threaded': true},
  'test-match-stats': {},
}
