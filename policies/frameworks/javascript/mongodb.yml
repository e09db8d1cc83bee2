sinks:
  nosql-values: |
    {mongodb,mongoose}.**.{find,findOne,findOneAnd*,updateOne,updateMany,deleteOne,deleteMany,countDocuments,exists} unless $eq
    ?.{findOne,findOneAnd*,updateOne,updateMany,deleteOne,deleteMany,countDocuments} unless where|$eq
  mass-assignment: |
    **.{findByIdAndUpdate,findOneAndUpdate}(1)
    {mongoose.model,sequelize.Model,sequelize.**.define}{,.create,.update}
    ?.[A-Z]*.create
sanitizers:
  all: |
    **.ObjectId
  text: |
    {mongo-sanitize,express-mongo-sanitize.sanitize}
