"""What the tests share: servers, browsers, sample tables and slow but sure methods to compare with."""
