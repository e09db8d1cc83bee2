# With Remix, SvelteKit and Astro, which also call what a file exports.
aliases:
  Request: |
    next.{server.NextRequest,NextApiRequest,GetServerSidePropsContext}
    @sveltejs.kit.RequestEvent
  Response: |
    {next.server.,}NextResponse
    next.NextApiResponse
signatures:
  Request, Request: ['(GET|POST|PUT|PATCH|DELETE|getServerSideProps|loader|action)\(.+\)', '\w*\((req|request), \{ ?params ?\}\)', 'default\(\{.*\bsearchParams\b.*\}\)']
sources:
  request text: |
    Request.{nextUrl,searchParams}
    next.headers.{headers,cookies}
  browser: |
    {next.navigation.,react-router.,react-router-dom.,}{useSearchParams,useParams}
    {next.router,vue-router}.{useRouter,useRoute}.{query,params}
sinks:
  redirect: |
    {next.navigation,@remix-run.node,react-router,@sveltejs.kit}.{redirect,permanentRedirect}(0, 1)
    next.{navigation,router}.useRouter.{push,replace}
operations:
  exits: |
    next.navigation.{notFound,redirect}
    @sveltejs.kit.error
