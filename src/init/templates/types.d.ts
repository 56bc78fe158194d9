/// <reference types="as-assay/types" />
