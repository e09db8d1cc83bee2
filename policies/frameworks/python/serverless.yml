# AWS Lambda, Azure Functions and gRPC.
inputs: [grpc, HttpRequest, queryStringParameters, pathParameters, lambda_handler]
aliases:
  Request: |
    azure.functions.HttpRequest
signatures:
  aws.Event: ['\w*\(event, _?context\)']
  request, _: ['[A-Z]\w*\(request, context\)']
sources:
  request text: |
    aws.Event.{body,headers,queryStringParameters,multiValueQueryStringParameters,pathParameters}
    Request.{route_params,get_body}
