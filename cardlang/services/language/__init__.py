"""Help with the language, for an editor: completion, hover, navigation, rename, fixes and the outline."""
