selector: pool=h100
