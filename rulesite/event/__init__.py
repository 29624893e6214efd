"""What an event needs: keys, links, the addresses for phones and, in log/, what judges keep."""
