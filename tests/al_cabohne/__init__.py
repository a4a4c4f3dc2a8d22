"""The tests of Al Cabohne."""
