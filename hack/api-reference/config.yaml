processor:
  ignoreTypes: ["/v1\\.(Gang|Queue|RetentionPolicy|PlanRequest)List$", "/v1\\.(Memory|Passing|Refundable|OperatorBackoff|Stop|Undead)$"]
  ignoreFields: ["TypeMeta$", "ObjectMeta$", "metadata$"]
