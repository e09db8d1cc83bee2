sinks:
  code: |
    {pandas.eval,numexpr.evaluate,sympy.sympify,sympy.parse_expr,sympy.parsing.sympy_parser.parse_expr}
    pandas.**.{query,eval}
    {code.*.runsource,timeit.timeit,js2py.eval_js,execjs.eval}
  path, or file: |
    {pandas,polars}.read_{csv,excel,parquet,feather,table}
    PIL.Image.open
  path: |
    pandas.**.to_{csv,excel,parquet,json,pickle}
    {PIL.Image.**.save,cv2.imread,cv2.imwrite,numpy.save,matplotlib.pyplot.savefig}
    torch.save(1)
    boto3.**.download_file(2|Filename)
    paramiko.**.{get,put}(0, 1)
