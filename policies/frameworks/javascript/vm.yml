sinks:
  code: |
    vm.{Script,runInContext,runInNewContext,runInThisContext,compileFunction,SourceTextModule}
    vm2.*VM.run
    {safe-eval,static-eval,node-eval,eval5}
    {mathjs.eval,expr-eval.**.evaluate}
    {puppeteer,playwright}.**.evaluate
    worker_threads.Worker if eval
  deserialization: |
    {node-serialize.unserialize,serialize-to-js.deserialize,funcster.deepDeserialize,cryo.parse}
    js-yaml.load if schema ~ FULL
  template: |
    {ejs,pug,jade,mustache,dot,twig,eta}.{render,compile,template,renderString}
    {handlebars,Handlebars}.{compile,precompile}
    nunjucks.**.{renderString,compile}
    lodash.template
    liquidjs.**.{parseAndRender,parse}
