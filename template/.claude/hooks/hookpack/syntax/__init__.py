"""Masks, bracket trees and control flow. Nothing here knows a language by name."""
