// With no validatorUrl, Swagger UI would send the document's address to a public service.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#docs", validatorUrl: null, tryItOutEnabled: true });
