# With Frappe.
inputs: [odoo, frappe]
aliases:
  Request: |
    odoo.http.request
    Request.httprequest
    frappe.request
sources:
  request text: |
    frappe.{local.,}form_dict
handlers:
  request: |
    odoo.http.route
    frappe.whitelist
sinks:
  sql: |
    **.{cr,_cr}.execute
    frappe.db.sql
  template: |
    frappe.render_template
sanitizers:
  sql: |
    frappe.db.escape
operations:
  exits: |
    frappe.throw
