rows: [{ region: us-east }, { region: us-sea }, { region: us-ord }]
rejected: [has no usable available, has no usable price, has no usable gpus]
