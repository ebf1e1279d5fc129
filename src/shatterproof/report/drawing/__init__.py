"""Line drawings, written as SVG and PDF directly: Matplotlib takes far longer than the search."""
