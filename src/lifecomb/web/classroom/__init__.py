"""Classes: a teacher sets the lesson's activities, pupils join by a code, and the teacher watches them work."""
