sinks:
  deserialization: |
    {pickle,_pickle,cPickle,dill,cloudpickle}.{loads,load,Unpickler}
    {marshal.loads,marshal.load,jsonpickle.decode,jsonpickle.loads,joblib.load,pandas.read_pickle}
    numpy.load if allow_pickle
    torch.load if weights_only ~ ^false$
    yaml.{unsafe_load,unsafe_load_all}
    yaml.{load,load_all}(0|stream) if Loader|1 ~ ^(yaml\.(\w+\.)?C?(Unsafe)?Loader)?$
    {compress_pickle,hickle,pickle5}.{load,loads}
    keras.**.load_model if safe_mode ~ ^false$
    ruamel.yaml.{load,unsafe_load}
  import: |
    importlib.{import_module,util.find_spec}
    runpy.{run_module,run_path}
    {pydoc.locate,pkgutil.resolve_name}
    {django.utils.module_loading,werkzeug.utils}.import_string
    {transformers,sentence_transformers,datasets}.**.{from_pretrained,pipeline,load_dataset,SentenceTransformer}(0|model) if trust_remote_code
  path: |
    importlib.util.spec_from_file_location(1)
