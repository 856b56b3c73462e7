"""What tests are made of in any language: files, units and assertions."""
