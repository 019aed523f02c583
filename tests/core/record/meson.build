tests = {
  'test-properties': {},
  'test-record': {},
  'test-sgf': {},
}
