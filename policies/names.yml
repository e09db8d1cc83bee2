# What `unresolved-names` takes as known.

# Library base classes, besides builtins and enumerations, with their members. Any other may give any member.
bases:
  abc.ABC: []
  typing.Generic: []
  typing.Protocol: []
  typing_extensions.Generic: []
  typing_extensions.Protocol: []
  pydantic.BaseModel:
    [construct, copy, dict, from_orm, json, model_computed_fields, model_config, model_construct, model_copy, model_dump,
     model_dump_json, model_extra, model_fields, model_fields_set, model_json_schema, model_parametrized_name,
     model_post_init, model_rebuild, model_validate, model_validate_json, model_validate_strings, parse_file, parse_obj,
     parse_raw, schema, schema_json, update_forward_refs, validate, Config, _iter, _copy_and_set_values]

# Class decorators that add no public member.
plain_class_decorators: [dataclass, final, total_ordering, unique, runtime_checkable, deprecated]

# Built in on some platform or version, or put there by gettext or IPython.
other_builtins:
  [_, WindowsError, PythonFinalizationError, frozendict, sentinel, reveal_type, reveal_locals, get_ipython, display,
   unicode, basestring, long, xrange, unichr, raw_input, exit, quit, help, copyright, credits, license]

# Modules that a build usually writes, in any language.
generated:
  - "{_version,version,_build_info,*_pb2,*_pb2_grpc,*_rc,local_settings,settings_local}.py"
  - "{generated,_generated,__generated__,gen,dist,build,out,node_modules,pkg,.*}/"
  - "*.{gen,generated,node,wasm}"
  - "{$*,+types}"

# Files that can name a module in order to build it.
build_files: [setup.py, build.py, hatch_build.py, Cargo.toml, CMakeLists.txt, meson.build, Makefile, BUILD, BUILD.bazel]

# Source files that are data, unless other source imports them.
never_run:
  - "{fixtures,__fixtures__,testdata,test_data,snapshots,__snapshots__,templates,template,archive,archived}/"
  - "**/{test,tests,testing}/**/{data,resources,cases}/"
