"""The import path that ERP task sources use. The ERP itself is in `cuakit.apps.erp`."""
