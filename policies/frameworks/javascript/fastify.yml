# With hapi.
aliases:
  Request: |
    fastify.FastifyRequest
    @hapi.hapi.Request
  Response: |
    fastify.FastifyReply
callbacks:
  Request, Response: |
    fastify.**.{get,post,put,patch,delete,all,route}(handler|...)
sources:
  request json: |
    Request.payload
  request text: |
    Request.parts
