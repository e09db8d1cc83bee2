# Zod, Joi, Yup and validator.js.
operations:
  checks schema: |
    {zod,z,yup,joi,Joi}.**.{parse,parseAsync,validateSync,validateAsync,cast,attempt}(0, self)
  checks schema safely: |
    {zod,z,joi,Joi}.**.{safeParse,safeParseAsync,validate}(0, self)
sanitizers:
  all: |
    slugify
accepts:
  all: |
    validator.{isUUID,isInt,isNumeric,isAlphanumeric,isAlpha,isHexadecimal,isMongoId,isIn,isSlug}
    uuid.validate
    **.ObjectId.isValid
  command, sql, path, html: |
    validator.{isIP,isFQDN}
