"""What does a statement change, and which events does it cause?"""
