"""What every kind of chase and race has, however it measures distance."""
