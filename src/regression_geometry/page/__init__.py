"""What students get besides the video: a web page, its poster, and a handout."""
