"""What tests of the web table share: servers, browsers, and requests as a page sends them."""
