"""The least that pywebview needs to show a URL, at the size and with the storage of our window."""

import sys

import webview

url, storage = sys.argv[1:]
webview.create_window("Baseline", url, width=900, height=680)
webview.start(private_mode=False, storage_path=storage)
