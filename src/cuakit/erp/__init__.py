"""Tryton, a real ERP, as an app. It is a separate program, which the kit installs and starts but never imports."""
