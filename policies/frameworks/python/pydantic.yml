# With Marshmallow.
sanitizers:
  fields: |
    **.{model_dump,dict}
operations:
  same: |
    **.{model_dump,dict,to_dict,model_copy}(self)
  checks schema: |
    **.{model_validate,model_validate_json,parse_obj,parse_raw}(0, self)
    marshmallow.**.{load,loads}(0, self)
