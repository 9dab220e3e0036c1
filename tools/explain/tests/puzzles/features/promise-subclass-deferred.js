class Deferred extends Promise { constructor(ex=()=>{}){ let a,b; super((x,y)=>{a=x;b=y;ex(x,y)}); this.resolve=a; this.reject=b } }
const d=new Deferred(); d.then(v=>console.log('got',v)).finally(()=>console.log('fin')); setTimeout(()=>d.resolve(4),5)
