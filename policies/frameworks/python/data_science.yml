sinks:
  code: |
    {pandas.eval,numexpr.evaluate,sympy.sympify,sympy.parse_expr,sympy.parsing.sympy_parser.parse_expr}
    pandas.**.{query,eval}
    {code.*.runsource,timeit.timeit,js2py.eval_js,execjs.eval}
    {asteval.Interpreter,sympy.lambdify,IPython.**.run_cell}
  path, or file: |
    {pandas,polars}.read_{csv,excel,parquet,feather,table}
    PIL.Image.open
    {fitz.open,pymupdf.open,pdfplumber.open,pypdf.PdfReader,PyPDF2.PdfReader,docx.Document,openpyxl.load_workbook,librosa.load,soundfile.read}
  path: |
    pandas.**.to_{csv,excel,parquet,json,pickle}
    {PIL.Image.**.save,cv2.imread,cv2.imwrite,numpy.save,matplotlib.pyplot.savefig}
    torch.save(1)
    boto3.**.download_file(2|Filename)
    paramiko.**.{get,put}(0, 1)
    {h5py.File,xarray.open_dataset,zarr.open,tables.open_file,safetensors.safe_open,safetensors.torch.load_file,pyarrow.parquet.read_table}
    {soundfile.write,torchaudio.save,imageio.imwrite,numpy.savez,numpy.savetxt}
    {joblib.dump,safetensors.torch.save_file,pyarrow.parquet.write_table}(1)
    {transformers,diffusers,peft}.**.save_pretrained
    huggingface_hub.{snapshot_download,hf_hub_download}(local_dir)
    boto3.**.upload_file(0|Filename)
