"""Reading a PDF back, with PDFium."""

import atexit

import pypdfium2


def pages(content):
    document = pypdfium2.PdfDocument(content)
    atexit.register(document.close)
    return list(document)


def words(page):
    return " ".join(page.get_textpage().get_text_range().split())
