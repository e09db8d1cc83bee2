sinks:
  nosql: |
    {pymongo,motor,flask_pymongo}.**.{find,find_one,find_one_and_*,update_one,update_many,delete_one,delete_many,replace_one,count_documents,aggregate}(0|filter)
    ?.{find_one,find_one_and_*,update_one,update_many,delete_one,delete_many,count_documents}
  nosql-code: |
    **.$where=
sanitizers:
  all: |
    {bson.,bson.objectid.,}ObjectId
