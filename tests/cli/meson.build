tests = {
  'test-cli-engine': {'threaded': true},
  'test-cli': {},
}
